export { BAD_ROW } from '../files/report';
